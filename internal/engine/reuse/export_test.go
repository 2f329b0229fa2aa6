package reuse

// SetRoom replaces [MaxBytes].
func (s *Store) SetRoom(bytes int) { s.room = bytes }
