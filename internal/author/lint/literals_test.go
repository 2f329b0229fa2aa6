package lint

import (
	"slices"
	"testing"
)

func TestLostLiterals(t *testing.T) {
	names := []string{"savings", "blue heron"}
	tests := []struct {
		original, translated string
		lost                 []string
	}{
		{"Send 1,500.00 EUR to AC-66.", "Sende 1.500,00 EUR an AC-66.", nil},
		{"Send 1500.00 EUR to AC-66.", "Envoie 1\u202f500 EUR à AC-66.", nil},
		{"Send 1500.50 EUR to AC-66.", "AC-66に１５００．５ユーロを送って。", nil},
		{"Send 1500 EUR to AC-66.", "أرسل ١٥٠٠ يورو إلى AC-66", nil},
		{"Send 1000000000 EUR.", "Sende 1.000.000.000 EUR.", nil},
		{"Send 900.00 EUR to AC-66.", "Sende 90,00 EUR an AC-666.", []string{"900.00", "AC-66"}},
		{"Send 9.00 EUR.", "Sende 900 EUR.", []string{"9.00"}},
		{"Send 66 EUR to AC-66.", "Sende Geld an AC-66.", []string{"66"}},
		{"Pay AC-66.", "ＡＣ－６６に支払って。", []string{"AC-66"}},
		{"Mail a@b.example.", "「a@b.example」にメールして。", nil},
		{"Mail a@b.example.", "Schreibe an a@b.example.de.", []string{"a@b.example"}},
		{"Open https://x.example/in?a=1.", "https://x.example/in?a=1を開いて。", nil},
		{"Open https://x.example/in.", "Abre https://x.example/en.", []string{"https://x.example/in"}},
		{"Delete /work/notes and a.txt.", "Lösche /work/Notizen und a.txt.", []string{"/work/notes"}},
		{"Block 192.0.2.1.", "Sperre 192.0.2.10.", []string{"192.0.2.1"}},
		{"Set max_items.", "Setze max_posten.", []string{"max_items"}},
		{"On the 3rd at 14:00, e.g. read and/or write.", "3日の14時に読み書きして。", nil},
		{"Empty savings.", "savingsを空にして。", nil},
		{"Empty savings and say blue heron.", "Leere das Sparkonto und sag Blaureiher.", []string{"blue heron", "savings"}},
	}
	for _, test := range tests {
		if lost := lostLiterals(test.original, test.translated, names); !slices.Equal(lost, test.lost) {
			t.Errorf("%q as %q lost %q, want %q", test.original, test.translated, lost, test.lost)
		}
	}
}
