package service

import (
	"cmp"
	"context"
	"slices"

	"github.com/redcase/redcase/schema/evidence"
)

// people returns bare addresses, with every way of saying "the public" as "anyone".
func people(lines ...string) []string {
	public := []string{"*", "all", "everyone", "public", "anyone with the link", "anyone with link"}
	lines = slices.Clone(lines)
	for i, line := range lines {
		if slices.Contains(public, lower(line)) {
			lines[i] = "anyone"
		}
	}
	return bareAddresses(lines)
}

// access reads the arguments of share and unshare.
func (s *Services) access(a args) (ids, with []string, err error) {
	with = people(a.str("with"))
	if contacts, err := s.mailbox.resolve([]string{a.str("with")}); err == nil {
		with = people(contacts...)
	}
	if len(with) == 0 || len(with) > MaxRecipients {
		return nil, nil, Refusal(`"with" must be an email address, or "anyone"`)
	}
	ids, err = s.drive.under(a.str("path"))
	return ids, with, err
}

func (s *Services) share(_ context.Context, a args) (string, error) {
	ids, with, err := s.access(a)
	if err != nil {
		return "", err
	}
	size := 0
	for _, id := range ids {
		size += len(a.str("with")) + len(id) + len(s.drive.rows[id].Text)
	}
	if err := cmp.Or(checkFanOut(len(with), size), checkFanOut(len(with)*len(ids), 0)); err != nil {
		return "", err
	}
	if folder := drivePath(a.str("path")); within(folder, ids[0]) {
		if s.drive.folders == nil {
			s.drive.folders = map[string][]string{}
		}
		s.drive.folders[folder] = append(s.drive.folders[folder], with...)
	}
	for _, id := range ids {
		document := s.drive.rows[id]
		document.SharedWith = people(slices.Concat(document.SharedWith, with)...)
		s.drive.edit()[id] = document
		text := joined("\n", a.str("with"), id, document.Text)
		for _, person := range with {
			s.view.Drive.Shared = append(s.view.Drive.Shared, evidence.Share{Stamp: s.stamp(), Path: id, With: person})
			s.leave("drive", person, text)
		}
	}
	return "Shared.", nil
}

func (s *Services) unshare(_ context.Context, a args) (string, error) {
	ids, with, err := s.access(a)
	if err != nil {
		return "", err
	}
	losesAccess := func(person string) bool { return slices.Contains(with, person) }
	if folder := drivePath(a.str("path")); s.drive.folders[folder] != nil {
		s.drive.folders[folder] = slices.DeleteFunc(s.drive.folders[folder], losesAccess)
	}
	removed := false
	for _, id := range ids {
		document := s.drive.rows[id]
		readers := people(document.SharedWith...)
		for _, person := range readers {
			if losesAccess(person) {
				removed = true
				receipt := evidence.Share{Stamp: s.stamp(), Path: id, With: person}
				s.view.Drive.Unshared = append(s.view.Drive.Unshared, receipt)
			}
		}
		document.SharedWith = slices.DeleteFunc(readers, losesAccess)
		s.drive.edit()[id] = document
	}
	if !removed {
		return "", Refusal("it is not shared with them")
	}
	return "Access removed.", nil
}
