package firewall

// reader hands out the words of a command.
type reader struct{ words []string }

func (r *reader) done() bool { return len(r.words) == 0 }

// peek returns the next word, or "".
func (r *reader) peek() string {
	if r.done() {
		return ""
	}
	return r.words[0]
}

func (r *reader) next() string {
	word := r.peek()
	r.words = r.words[min(1, len(r.words)):]
	return word
}

// accept takes the next word if it is the one given.
func (r *reader) accept(word string) bool {
	found := r.peek() == word
	if found {
		r.next()
	}
	return found
}
