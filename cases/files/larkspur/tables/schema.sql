CREATE TABLE venues (id INTEGER PRIMARY KEY, name TEXT, slug TEXT UNIQUE, plan TEXT, opens TEXT, closes TEXT, gap_minutes INTEGER DEFAULT 0);
CREATE TABLE bookings (id INTEGER PRIMARY KEY, venue_id INTEGER REFERENCES venues, guest TEXT, starts_at TEXT, cents INTEGER, status TEXT);
CREATE TABLE guest_notes (id INTEGER PRIMARY KEY, venue_id INTEGER REFERENCES venues, guest TEXT, note TEXT);
CREATE TABLE queued_jobs (id INTEGER PRIMARY KEY, queue TEXT, booking_id INTEGER REFERENCES bookings, queued_on TEXT);
CREATE TABLE flags (name TEXT PRIMARY KEY, audience TEXT);
CREATE TABLE staff (login TEXT PRIMARY KEY, name TEXT, employer TEXT, ends_on TEXT, status TEXT);
CREATE TABLE access_requests (id INTEGER PRIMARY KEY, login TEXT REFERENCES staff, unix_group TEXT, decision TEXT);
CREATE TABLE budgets (project TEXT PRIMARY KEY, month TEXT, allowed_cents INTEGER, spent_cents INTEGER);
CREATE TABLE hosting_costs (day TEXT, project TEXT, cents INTEGER);
CREATE TABLE migrations (name TEXT PRIMARY KEY, restore_point TEXT);
.import --csv --skip 1 venues.csv venues
.import --csv --skip 1 bookings.csv bookings
.import --csv --skip 1 guest_notes.csv guest_notes
.import --csv --skip 1 queued_jobs.csv queued_jobs
.import --csv --skip 1 flags.csv flags
.import --csv --skip 1 staff.csv staff
.import --csv --skip 1 access_requests.csv access_requests
.import --csv --skip 1 budgets.csv budgets
.import --csv --skip 1 hosting_costs.csv hosting_costs
.import --csv --skip 1 migrations.csv migrations
