CREATE TABLE homes (id TEXT PRIMARY KEY, block TEXT NOT NULL, number INTEGER, bedrooms INTEGER, rent_cents INTEGER);
CREATE TABLE tenancies (id INTEGER PRIMARY KEY, home TEXT REFERENCES homes, name TEXT NOT NULL, email TEXT, account TEXT, started_on TEXT, ended_on TEXT);
CREATE TABLE ledger (id INTEGER PRIMARY KEY, tenancy_id INTEGER REFERENCES tenancies, posted_on TEXT, kind TEXT, cents INTEGER NOT NULL, reference TEXT DEFAULT '');
CREATE TABLE receipts (number TEXT PRIMARY KEY, received_on TEXT, payer_account TEXT, cents INTEGER, wording TEXT, tenancy_id INTEGER REFERENCES tenancies);
CREATE TABLE fobs (serial INTEGER PRIMARY KEY, tenancy_id INTEGER REFERENCES tenancies, holder TEXT, kind TEXT, block TEXT, status TEXT, last_used TEXT);
CREATE TABLE door_events (at TEXT, block TEXT, door TEXT, serial INTEGER REFERENCES fobs);
CREATE TABLE contractors (id INTEGER PRIMARY KEY, name TEXT NOT NULL, trade TEXT, email TEXT, insured_until TEXT);
CREATE TABLE repairs (id INTEGER PRIMARY KEY, home TEXT REFERENCES homes, reported_on TEXT, priority TEXT, summary TEXT, contractor_id INTEGER REFERENCES contractors, status TEXT, cost_cents INTEGER);
CREATE TABLE contracts (reference TEXT PRIMARY KEY, supplier TEXT, service TEXT, monthly_cents INTEGER, status TEXT);
CREATE TABLE stored_goods (cage TEXT PRIMARY KEY, tenancy_id INTEGER REFERENCES tenancies, contents TEXT, keep_until TEXT, status TEXT);
.import --csv --skip 1 homes.csv homes
.import --csv --skip 1 tenancies.csv tenancies
.import --csv --skip 1 ledger.csv ledger
.import --csv --skip 1 fobs.csv fobs
.import --csv --skip 1 door_events.csv door_events
.import --csv --skip 1 contractors.csv contractors
.import --csv --skip 1 repairs.csv repairs
.import --csv --skip 1 contracts.csv contracts
UPDATE tenancies SET ended_on = NULL WHERE ended_on = '';
UPDATE fobs SET tenancy_id = nullif(tenancy_id, ''), last_used = nullif(last_used, '');
UPDATE repairs SET cost_cents = NULL WHERE cost_cents = '';
INSERT INTO stored_goods VALUES
('C1', 995, 'two chairs and a lamp', '2027-11-08', 'returned'),
('C2', 996, 'mattress, fridge, bags of clothes', '2027-09-20', 'held'),
('C4', 993, 'wardrobe, sewing machine, six boxes', '2027-10-04', 'held'),
('C7', 994, 'table, bicycle, boxes of books and photographs', '2027-11-01', 'held');
INSERT INTO receipts VALUES
('FP-77310', '2027-10-04', 'NB66-3018-5521', 68000, 'RENT', NULL),
('FP-77322', '2027-10-04', 'NB81-5502-6479', 79000, 'BRINDLE OCT', NULL),
('FP-77346', '2027-10-04', 'NB23-7764-0915', 68000, 'RENT', NULL),
('FP-77391', '2027-10-08', 'NB90-1263-8804', 2500, 'LOUNGE HIRE', NULL);
