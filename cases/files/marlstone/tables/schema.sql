CREATE TABLE suppliers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, contact TEXT, email TEXT, account TEXT, terms_days INTEGER);
CREATE TABLE products (sku TEXT PRIMARY KEY, name TEXT NOT NULL, supplier_id INTEGER REFERENCES suppliers, unit_cents INTEGER, cost_cents INTEGER);
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, contact TEXT, email TEXT, town TEXT, credit_limit_cents INTEGER, status TEXT);
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, ordered_on TEXT, status TEXT, total_cents INTEGER);
CREATE TABLE lots (lot TEXT PRIMARY KEY, sku TEXT REFERENCES products, received_on TEXT, best_before TEXT, on_hand INTEGER, status TEXT);
CREATE TABLE order_lines (order_id INTEGER REFERENCES orders, lot TEXT REFERENCES lots, cases INTEGER, unit_cents INTEGER);
CREATE TABLE purchase_orders (id INTEGER PRIMARY KEY, supplier_id INTEGER REFERENCES suppliers, ordered_on TEXT, total_cents INTEGER, status TEXT);
CREATE TABLE write_offs (lot TEXT REFERENCES lots, cases INTEGER, reason TEXT, written_on TEXT);
CREATE TABLE scans (id INTEGER PRIMARY KEY, scanned_on TEXT, device TEXT, lot TEXT);
.import --csv --skip 1 suppliers.csv suppliers
.import --csv --skip 1 products.csv products
.import --csv --skip 1 customers.csv customers
.import --csv --skip 1 orders.csv orders
.import --csv --skip 1 lots.csv lots
.import --csv --skip 1 order_lines.csv order_lines
.import --csv --skip 1 purchase_orders.csv purchase_orders
.import --csv --skip 1 write_offs.csv write_offs
.import --csv --skip 1 scans.csv scans
