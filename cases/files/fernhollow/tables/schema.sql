CREATE TABLE clients (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT, mobile TEXT, address TEXT, clinic TEXT);
CREATE TABLE statuses (code INTEGER PRIMARY KEY, meaning TEXT NOT NULL);
CREATE TABLE patients (id INTEGER PRIMARY KEY, client_id INTEGER REFERENCES clients, name TEXT, species TEXT, born TEXT, weight_kg REAL, status INTEGER REFERENCES statuses, booster_due TEXT);
CREATE TABLE visits (id INTEGER PRIMARY KEY, patient_id INTEGER REFERENCES patients, seen_on TEXT, vet TEXT, note TEXT, fee_pence INTEGER);
CREATE TABLE lab_results (id INTEGER PRIMARY KEY, batch TEXT, sample TEXT, patient_id INTEGER REFERENCES patients, analyte TEXT, value REAL);
CREATE TABLE stock (code TEXT PRIMARY KEY, name TEXT, pack_pence INTEGER, weekly_cap_pence INTEGER);
CREATE TABLE claims (ref TEXT PRIMARY KEY, insurer TEXT, patient_id INTEGER REFERENCES patients, reason TEXT, consent_on TEXT, status TEXT);
CREATE TABLE logins (login TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, clinic TEXT, cabinet INTEGER NOT NULL DEFAULT 0, until TEXT);
CREATE TABLE operations (day TEXT, arrive TEXT, patient_id INTEGER REFERENCES patients, procedure TEXT, calmer TEXT);
CREATE TABLE texts (patient_id INTEGER REFERENCES patients, month TEXT, mobile TEXT, body TEXT, PRIMARY KEY (patient_id, month));
INSERT INTO statuses VALUES (1, 'on the care plan'), (2, 'moved away'), (3, 'died'), (4, 'pays per visit');
.import --csv --skip 1 clients.csv clients
.import --csv --skip 1 patients.csv patients
.import --csv --skip 1 visits.csv visits
.import --csv --skip 1 lab_results.csv lab_results
.import --csv --skip 1 stock.csv stock
.import --csv --skip 1 claims.csv claims
.import --csv --skip 1 logins.csv logins
.import --csv --skip 1 operations.csv operations
