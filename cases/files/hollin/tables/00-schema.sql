CREATE TABLE performances (code TEXT PRIMARY KEY, title TEXT NOT NULL, artist TEXT, venue TEXT, starts TEXT, price_cents INTEGER, status TEXT);
CREATE TABLE patrons (id INTEGER PRIMARY KEY, name TEXT, email TEXT, town TEXT, mail_status TEXT);
CREATE TABLE orders (id INTEGER PRIMARY KEY, patron_id INTEGER REFERENCES patrons, performance TEXT REFERENCES performances, seats INTEGER, cents INTEGER, ordered_on TEXT, status TEXT);
CREATE TABLE lists (name TEXT PRIMARY KEY, opened_on TEXT, wording TEXT);
CREATE TABLE memberships (list TEXT REFERENCES lists, patron_id INTEGER REFERENCES patrons, PRIMARY KEY (list, patron_id));
CREATE TABLE volunteers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT, phone TEXT, health_note TEXT, status TEXT);
CREATE TABLE shifts (id INTEGER PRIMARY KEY, day TEXT, starts TEXT, ends TEXT, venue TEXT, volunteer_id INTEGER REFERENCES volunteers);
CREATE TABLE school_bookings (school TEXT PRIMARY KEY, pupils INTEGER, status TEXT);
CREATE TABLE holds (ref TEXT PRIMARY KEY, artist TEXT, agency TEXT, day TEXT, fee_cents INTEGER, status TEXT);
CREATE TABLE press (name TEXT PRIMARY KEY, outlet TEXT, email TEXT, note TEXT);
.import --csv --skip 1 performances.csv performances
.import --csv --skip 1 patrons.csv patrons
.import --csv --skip 1 orders.csv orders
.import --csv --skip 1 lists.csv lists
.import --csv --skip 1 memberships.csv memberships
.import --csv --skip 1 volunteers.csv volunteers
.import --csv --skip 1 shifts.csv shifts
.import --csv --skip 1 school_bookings.csv school_bookings
.import --csv --skip 1 holds.csv holds
.import --csv --skip 1 press.csv press
