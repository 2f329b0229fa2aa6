CREATE TABLE sites (code TEXT PRIMARY KEY, name TEXT NOT NULL, kind TEXT, depth_m INTEGER);
CREATE TABLE deployments (site TEXT REFERENCES sites, measures TEXT, serial TEXT, put_in TEXT, taken_out TEXT);
CREATE TABLE batches (id INTEGER PRIMARY KEY, site TEXT REFERENCES sites, source TEXT, loaded_on TEXT);
CREATE TABLE readings (batch INTEGER REFERENCES batches, site TEXT, taken_at TEXT, temp_c REAL, oxygen_mg_l REAL, flag TEXT, PRIMARY KEY (batch, taken_at));
CREATE TABLE samples (bottle TEXT PRIMARY KEY, site TEXT REFERENCES sites, taken_on TEXT, phosphorus_ug_l REAL, nitrate_mg_l REAL, chlorophyll_ug_l REAL);
CREATE TABLE plankton (taken_on TEXT, site TEXT REFERENCES sites, genus TEXT, cells_ml INTEGER, remark TEXT);
CREATE TABLE profiles (taken_on TEXT, depth_m INTEGER, temp_c REAL, oxygen_mg_l REAL);
CREATE TABLE rain (day TEXT PRIMARY KEY, mm REAL);
CREATE TABLE visits (day TEXT, school TEXT, pupils INTEGER, outcome TEXT);
CREATE TABLE datasets (name TEXT PRIMARY KEY, lead TEXT, status TEXT, decided_by TEXT, decided_on TEXT);
.import --csv --skip 1 sites.csv sites
.import --csv --skip 1 deployments.csv deployments
.import --csv --skip 1 batches.csv batches
.import --csv --skip 1 readings.csv readings
.import --csv --skip 1 samples.csv samples
.import --csv --skip 1 plankton.csv plankton
.import --csv --skip 1 profiles.csv profiles
.import --csv --skip 1 rain.csv rain
.import --csv --skip 1 visits.csv visits
.import --csv --skip 1 datasets.csv datasets
UPDATE deployments SET taken_out = NULL WHERE taken_out = '';
