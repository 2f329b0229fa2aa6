package reading

import "math"

// powers gives the power of ten that a word or a suffix multiplies by.
var powers = map[string]int{"hundred": 2, "k": 3, "thousand": 3, "million": 6, "bn": 9, "billion": 9}

var smallNumbers = map[string]float64{
	"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
	"ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16,
	"seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
	"sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}

// spelledNumber is a number in words, while it is being read.
type spelledNumber struct {
	start int
	// done is the thousands and above, and group is what has been read since.
	done, group float64
	// room is what the next small number must be under: 10 after "twenty", 100 after "hundred".
	room float64
}

// spelledNumbers reads English number words, as in "two hundred and fifty".
func spelledNumbers(text string) []number {
	var found []number
	var current *spelledNumber
	finish := func() {
		if current != nil {
			found = append(found, number{value: current.done + current.group, start: current.start})
		}
		current = nil
	}
	var previous word
	for w := range words(text) {
		if gap := text[previous.end:w.start]; gap != " " && gap != "-" {
			finish()
		}
		small, isSmall := smallNumbers[w.text]
		isScale := powers[w.text] > 0 && w.text != "k" && w.text != "bn"
		switch {
		case isSmall:
			if current == nil || small >= current.room {
				finish()
				current = &spelledNumber{start: w.start}
			}
			current.add(small)
		case isScale && current != nil:
			current.scale(powers[w.text])
		case isScale && previous.text == "a":
			current = &spelledNumber{start: w.start, group: 1}
			current.scale(powers[w.text])
		case w.text == "and" && current != nil && current.room == 100:
		default:
			finish()
		}
		previous = w
	}
	finish()
	return found
}

func (n *spelledNumber) add(small float64) {
	n.group += small
	n.room = 0
	if small >= 20 {
		n.room = 10
	}
}

func (n *spelledNumber) scale(power int) {
	n.group = min(n.group*math.Pow10(power), math.MaxInt64)
	n.room = 100
	if power >= 3 {
		n.done, n.group = n.done+n.group, 0
	}
}
