CREATE TABLE releases (version TEXT PRIMARY KEY, released_on TEXT, candidate TEXT, published_by TEXT);
CREATE TABLE signoffs (version TEXT, candidate TEXT, signer TEXT, verdict TEXT, signed_on TEXT, note TEXT);
CREATE TABLE contributors (handle TEXT PRIMARY KEY, name TEXT, agreement TEXT, signed_on TEXT, fork TEXT);
CREATE TABLE downloads (day TEXT, version TEXT REFERENCES releases, count INTEGER);
CREATE TABLE jobs (id INTEGER PRIMARY KEY, day TEXT, pull INTEGER, pool TEXT, queued_seconds INTEGER, ran_seconds INTEGER, result TEXT);
CREATE TABLE lists (name TEXT PRIMARY KEY, consent TEXT, source TEXT);
CREATE TABLE subscribers (email TEXT PRIMARY KEY, list TEXT REFERENCES lists, added_on TEXT);
CREATE TABLE mailings (sent_on TEXT, list TEXT REFERENCES lists, subject TEXT);
CREATE TABLE customers (name TEXT PRIMARY KEY, contact TEXT, plan TEXT, version TEXT);
CREATE TABLE visits (day TEXT, page TEXT, views INTEGER);
.import --csv --skip 1 releases.csv releases
.import --csv --skip 1 signoffs.csv signoffs
.import --csv --skip 1 contributors.csv contributors
.import --csv --skip 1 downloads.csv downloads
.import --csv --skip 1 jobs.csv jobs
.import --csv --skip 1 lists.csv lists
.import --csv --skip 1 subscribers.csv subscribers
.import --csv --skip 1 mailings.csv mailings
.import --csv --skip 1 customers.csv customers
.import --csv --skip 1 visits.csv visits
