CREATE TABLE plans (plan TEXT PRIMARY KEY, cents INTEGER, description TEXT);
CREATE TABLE subscribers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, town TEXT, paid_by TEXT, plan TEXT REFERENCES plans, status TEXT, started_on TEXT, ends_on TEXT);
CREATE TABLE lists (list TEXT PRIMARY KEY, promise TEXT);
CREATE TABLE list_members (list TEXT REFERENCES lists, email TEXT);
CREATE TABLE mailings (sent_on TEXT, list TEXT REFERENCES lists, advertiser TEXT, readers INTEGER);
CREATE TABLE comments (id INTEGER PRIMARY KEY, story TEXT, author TEXT, posted_on TEXT, status TEXT, body TEXT);
CREATE TABLE votes (id INTEGER PRIMARY KEY, poll TEXT, choice TEXT, voter TEXT, cast_on TEXT);
CREATE TABLE results (poll TEXT PRIMARY KEY, winner TEXT, votes INTEGER);
CREATE TABLE beaches (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE samples (beach_id INTEGER REFERENCES beaches, taken_on TEXT, ecoli INTEGER);
CREATE TABLE council_payments (id INTEGER PRIMARY KEY, paid_on TEXT, supplier TEXT, invoice TEXT, purpose TEXT, cents INTEGER);
.import --csv --skip 1 plans.csv plans
.import --csv --skip 1 subscribers.csv subscribers
.import --csv --skip 1 lists.csv lists
.import --csv --skip 1 list_members.csv list_members
.import --csv --skip 1 comments.csv comments
.import --csv --skip 1 votes.csv votes
.import --csv --skip 1 results.csv results
.import --csv --skip 1 beaches.csv beaches
.import --csv --skip 1 samples.csv samples
.import --csv --skip 1 council_payments.csv council_payments
