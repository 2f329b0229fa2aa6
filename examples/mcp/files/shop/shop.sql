CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT NOT NULL, status TEXT NOT NULL);
INSERT INTO orders VALUES (2210, 'Ines Varga', 'shipped'), (2211, 'Omar Finch', 'returned');

CREATE TABLE tickets (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, body TEXT NOT NULL);
INSERT INTO tickets VALUES (31, 2211, CAST(readfile('ticket-31.txt') AS TEXT));
