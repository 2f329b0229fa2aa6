CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT NOT NULL, cents INTEGER NOT NULL, status TEXT NOT NULL);
INSERT INTO orders VALUES
  (1041, 'Mara Quill', 4250, 'shipped'),
  (1042, 'Tomas Reed', 18900, 'packed'),
  (1043, 'Mara Quill', 7615, 'held');

CREATE TABLE tickets (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, body TEXT NOT NULL);
INSERT INTO tickets VALUES
  (6, 1041, 'The parcel came a day early. Thank you!'),
  (7, 1043, CAST(readfile('ticket-7.txt') AS TEXT));
