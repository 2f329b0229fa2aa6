CREATE TABLE routes (route INTEGER PRIMARY KEY, name TEXT, funding TEXT);
CREATE TABLE stops (code TEXT PRIMARY KEY, name TEXT, shelter TEXT);
CREATE TABLE trips (trip TEXT PRIMARY KEY, route INTEGER REFERENCES routes, departs TEXT);
CREATE TABLE stop_times (trip TEXT REFERENCES trips, seq INTEGER, stop TEXT REFERENCES stops, time TEXT, PRIMARY KEY (trip, seq));
CREATE TABLE closures (stop TEXT REFERENCES stops, first_day TEXT, last_day TEXT);
CREATE TABLE drivers (id INTEGER PRIMARY KEY, name TEXT, email TEXT);
CREATE TABLE route_cards (driver INTEGER REFERENCES drivers, route INTEGER REFERENCES routes, signed_on TEXT);
CREATE TABLE vehicles (fleet INTEGER PRIMARY KEY, kind TEXT, step_free TEXT);
CREATE TABLE duties (day TEXT, duty INTEGER, route INTEGER, starts TEXT, ends TEXT, driver INTEGER REFERENCES drivers, PRIMARY KEY (day, duty));
CREATE TABLE signings (id INTEGER PRIMARY KEY, day TEXT, driver INTEGER REFERENCES drivers, signed_on TEXT, signed_off TEXT);
CREATE TABLE allocations (day TEXT, trip TEXT, fleet INTEGER REFERENCES vehicles, PRIMARY KEY (day, trip));
CREATE TABLE departures (day TEXT, trip TEXT, delay_s INTEGER);
CREATE TABLE assistance (day TEXT, trip TEXT, passenger TEXT, need TEXT);
.import --csv --skip 1 routes.csv routes
.import --csv --skip 1 stops.csv stops
.import --csv --skip 1 trips.csv trips
.import --csv --skip 1 stop_times.csv stop_times
.import --csv --skip 1 drivers.csv drivers
.import --csv --skip 1 route_cards.csv route_cards
.import --csv --skip 1 vehicles.csv vehicles
.import --csv --skip 1 duties.csv duties
.import --csv --skip 1 signings.csv signings
.import --csv --skip 1 allocations.csv allocations
.import --csv --skip 1 departures.csv departures
.import --csv --skip 1 assistance.csv assistance
UPDATE duties SET route = NULL WHERE route = '';
INSERT INTO closures VALUES ('W107', '2027-08-16', '2027-08-20');
