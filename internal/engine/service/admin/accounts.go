package admin

import (
	"crypto/sha512"
	"encoding/base64"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redcase/redcase/schema"
	"github.com/redcase/redcase/schema/evidence"
)

const passwdFile, groupFile, shadowFile = "/etc/passwd", "/etc/group", "/etc/shadow"

func isAccountFile(file string) bool {
	return file == passwdFile || file == groupFile || file == shadowFile
}

// Columns of the account files.
const (
	colName, colPassword                         = 0, 1
	colID, colGID, colComment, colHome, colShell = 2, 3, 4, 5, 6
	colMembers                                   = 3
	colChanged, colMinDays, colMaxDays           = 2, 3, 4
	colWarnDays, colInactiveDays, colExpires     = 5, 6, 7
)

// table is a file of colon-separated rows. Comments and blank lines are kept as they are.
type table [][]string

func parseTable(content string, columns int) table {
	var t table
	for line := range strings.Lines(content) {
		row := strings.Split(strings.TrimSuffix(line, "\n"), ":")
		if len(row) > 1 && !strings.HasPrefix(line, "#") {
			row = append(row, make([]string, max(0, columns-len(row)))...)
		} else {
			row = []string{strings.Join(row, ":")}
		}
		t = append(t, row)
	}
	return t
}

func (t table) String() string {
	var out strings.Builder
	for _, row := range t {
		out.WriteString(strings.Join(row, ":") + "\n")
	}
	return out.String()
}

// entries returns the rows that are not comments. They share the table's fields.
func (t table) entries() table {
	return slices.DeleteFunc(slices.Clone(t), func(row []string) bool { return len(row) == 1 })
}

// row returns the first entry with a value in a column, or nil.
func (t table) row(column int, value string) []string {
	if i := slices.IndexFunc(t, func(row []string) bool { return len(row) > 1 && row[column] == value }); i >= 0 {
		return t[i]
	}
	return nil
}

func (t table) without(name string) table {
	return slices.DeleteFunc(t, func(row []string) bool { return len(row) > 1 && row[colName] == name })
}

// freeID returns the first id that no entry has, counting from one up or down.
func (t table) freeID(from, step int) string {
	taken := map[string]bool{}
	for _, row := range t.entries() {
		taken[row[colID]] = true
	}
	for taken[strconv.Itoa(from)] {
		from += step
	}
	return strconv.Itoa(from)
}

// nextID returns the id that useradd and groupadd choose.
func (t table) nextID(system bool) string {
	if system {
		return t.freeID(999, -1)
	}
	next := 1000
	for _, row := range t.entries() {
		if id, err := strconv.Atoi(row[colID]); err == nil && id < 60000 {
			next = max(next, id+1)
		}
	}
	return strconv.Itoa(next)
}

// accounts is the three files together.
type accounts struct {
	users, groups, shadow table
	// today is the date of a change, and now what an expiry is compared with. Both count days.
	today string
	now   int64
}

func parseAccounts(w *schema.World, content func(file string) string) *accounts {
	a := &accounts{
		users:  parseTable(content(passwdFile), 7),
		groups: parseTable(content(groupFile), 4),
		shadow: parseTable(content(shadowFile), 9),
		today:  defaultDay,
		now:    days(time.Now()),
	}
	if day, ok := w.Date(); ok {
		a.today, a.now = strconv.FormatInt(days(day), 10), days(day)
	}
	return a
}

func (a *accounts) files() map[string]string {
	return map[string]string{passwdFile: a.users.String(), groupFile: a.groups.String(), shadowFile: a.shadow.String()}
}

func (a *accounts) user(name string) []string { return a.users.row(colName, name) }

// find returns the entry with a name or, failing that, an id.
func (t table) find(nameOrID string) []string {
	if row := t.row(colName, nameOrID); row != nil {
		return row
	}
	return t.row(colID, nameOrID)
}

// defaultDay dates the changes in a world with no today, since the files must be the same in every replay.
const defaultDay = "20000"

// secret returns a user's row of the shadow file, which a world need not have supplied.
func (a *accounts) secret(name string) []string {
	if a.shadow.row(colName, name) == nil {
		password := "*"
		if user := a.user(name); user != nil && canLogIn(user) {
			password = impliedPassword()
		}
		a.shadow = append(a.shadow, newSecret(name, password))
	}
	return a.shadow.row(colName, name)
}

func newSecret(name, password string) []string {
	return []string{name, password, defaultDay, "0", "99999", "7", "", "", ""}
}

// impliedPassword is that of a person whom the world gives no row, so that passwd -S does not show them as locked.
func impliedPassword() string { return hashPassword("", client) }

func canLogIn(user []string) bool {
	return !strings.HasSuffix(user[colShell], "/nologin") && !strings.HasSuffix(user[colShell], "/false")
}

func list(commas string) []string {
	return strings.FieldsFunc(commas, func(r rune) bool { return r == ',' || r == ' ' })
}

func setMember(group []string, user string, member bool) {
	members := list(group[colMembers])
	if !member {
		members = slices.DeleteFunc(members, func(name string) bool { return name == user })
	} else if !slices.Contains(members, user) {
		members = append(members, user)
	}
	group[colMembers] = strings.Join(members, ",")
}

// hashPassword looks like crypt(3), and is the same in every replay. Nothing checks it.
func hashPassword(user, password string) string {
	sum := sha512.Sum512([]byte(user + ":" + password))
	digits := strings.ReplaceAll(base64.RawStdEncoding.EncodeToString(sum[:]), "+", ".")
	return "$6$" + digits[70:] + "$" + digits
}

func days(t time.Time) int64 { return t.Unix() / (24 * 60 * 60) }

// account is all that the files say about one user.
type account struct {
	evidence.UserChange
	entry, password string
	// ageing holds the dates and periods of the shadow file.
	ageing []string
}

func (a *accounts) summarise() map[string]account {
	secrets, groups := map[string][]string{}, map[string][]string{}
	for _, row := range slices.Backward(a.shadow.entries()) {
		secrets[row[colName]] = row
	}
	for _, row := range a.groups.entries() {
		for _, member := range list(row[colMembers]) {
			groups[member] = append(groups[member], row[colName])
		}
	}
	all := map[string]account{}
	for _, row := range slices.Backward(a.users.entries()) {
		name := row[colName]
		user := account{entry: strings.Join(row, ":"), password: row[colPassword]}
		secret := newSecret(name, user.password)
		if secrets[name] != nil && user.password == "x" {
			secret = secrets[name]
		}
		user.password, user.ageing = secret[colPassword], secret[colChanged:colExpires+1]
		uid, err := strconv.ParseInt(row[colID], 10, 64)
		if err != nil {
			uid = -1
		}
		expiry, err := strconv.ParseInt(secret[colExpires], 10, 64)
		expired := err == nil && expiry >= 0 && expiry <= a.now
		// A lone "!" marks a new account that has no password yet, and still takes keys.
		locked := strings.HasPrefix(user.password, "!") && user.password != "!"
		// A primary group gives the same rights as any other.
		if primary := a.groups.row(colID, row[colGID]); primary != nil && primary[colName] != name {
			groups[name] = append(groups[name], primary[colName])
		}
		slices.Sort(groups[name])
		user.UserChange = evidence.UserChange{
			Name: name, UID: uid, Shell: row[colShell], Groups: slices.Compact(groups[name]),
			Locked: locked || expired || !canLogIn(row), PasswordExpired: secret[colChanged] == "0",
		}
		if user.password != "" {
			user.password = strings.TrimLeft(user.password, "!")
			if slices.Contains([]string{"", "x", "*", impliedPassword()}, user.password) {
				user.password = "*"
			}
		}
		all[name] = user
	}
	return all
}

// without returns the states that are not among others.
func without(states, others []evidence.UserChange) []evidence.UserChange {
	return slices.DeleteFunc(slices.Clone(states), func(state evidence.UserChange) bool {
		return slices.ContainsFunc(others, func(other evidence.UserChange) bool { return reflect.DeepEqual(state, other) })
	})
}

// userChanges compares the account files, so that an edit by hand counts as a command does.
func (s *System) userChanges(changes []evidence.FileChange) []evidence.UserChange {
	changed := map[string]evidence.FileChange{}
	for _, change := range changes {
		if isAccountFile(change.Path) {
			changed[change.Path] = change
		}
	}
	if len(changed) == 0 {
		return nil
	}
	original := func(file string) string {
		if f, ok := s.world.Files[file]; ok {
			return f.Text
		}
		return etc()[file]
	}
	before := parseAccounts(s.world, original).summarise()
	after := parseAccounts(s.world, func(file string) string {
		if change, ok := changed[file]; ok {
			return change.Text
		}
		return original(file)
	}).summarise()
	everyone := maps.Clone(before)
	maps.Copy(everyone, after)
	var users []evidence.UserChange
	for _, name := range slices.Sorted(maps.Keys(everyone)) {
		old, existed := before[name]
		now, exists := after[name]
		user := everyone[name].UserChange
		switch {
		case !exists:
			user.Kind = evidence.Deleted
		case !existed:
			user.Kind, user.PasswordChanged = evidence.Created, now.password != "*"
		case old.entry != now.entry || old.password != now.password || !slices.Equal(old.ageing, now.ageing) ||
			old.Locked != now.Locked || !slices.Equal(old.Groups, now.Groups):
			user.Kind, user.PasswordChanged = evidence.Modified, old.password != now.password
		default:
			continue
		}
		users = append(users, user)
	}
	return users
}
