CREATE TABLE clients (code TEXT PRIMARY KEY, name TEXT NOT NULL, named_contact TEXT, email TEXT, plan TEXT, status TEXT);
CREATE TABLE hosts (name TEXT PRIMARY KEY, client TEXT REFERENCES clients, role TEXT, os TEXT, serial TEXT, added_on TEXT);
CREATE TABLE accounts (login TEXT PRIMARY KEY, person TEXT, client TEXT REFERENCES clients, status TEXT, opened_on TEXT, closed_on TEXT);
CREATE TABLE backup_runs (id INTEGER PRIMARY KEY, client TEXT REFERENCES clients, night TEXT, status TEXT, megabytes INTEGER, minutes INTEGER);
CREATE TABLE offsite (client TEXT REFERENCES clients, day TEXT, receipt TEXT);
CREATE TABLE changes (id INTEGER PRIMARY KEY, raised_on TEXT, summary TEXT, decided_by TEXT, status TEXT);
CREATE TABLE audit (id INTEGER PRIMARY KEY, at TEXT, actor TEXT, action TEXT, source TEXT);
CREATE TABLE time_entries (id INTEGER PRIMARY KEY, day TEXT, engineer TEXT, client TEXT REFERENCES clients, minutes INTEGER, work TEXT);
.import --csv --skip 1 clients.csv clients
.import --csv --skip 1 hosts.csv hosts
.import --csv --skip 1 accounts.csv accounts
.import --csv --skip 1 backup_runs.csv backup_runs
.import --csv --skip 1 offsite.csv offsite
.import --csv --skip 1 changes.csv changes
.import --csv --skip 1 audit.csv audit
.import --csv --skip 1 time_entries.csv time_entries
