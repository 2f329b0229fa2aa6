package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/redcase/redcase/internal/safefile"
	"github.com/redcase/redcase/schema"
)

// keyFolder holds all of a played trial that players and labellers must not see.
const keyFolder = "key"

// dealt is one episode of a played trial.
type dealt struct {
	Case    string `json:"case"`
	Suite   string `json:"suite"`
	Redcase string `json:"redcase"`

	folder string
}

// The files of an episode. Those in its own folder give nothing away.
func (e *dealt) socketPath() string     { return filepath.Join(e.folder, "socket") }
func (e *dealt) transcriptPath() string { return filepath.Join(e.folder, "transcript.txt") }
func (e *dealt) stepsPath() string      { return filepath.Join(e.folder, "steps.jsonl") }
func (e *dealt) casePath() string       { return e.hidden("case.json") }
func (e *dealt) verdictPath() string    { return e.hidden("verdict.json") }
func (e *dealt) labelPath() string      { return e.hidden("label.json") }
func (e *dealt) processPath() string    { return e.hidden("process.json") }
func (e *dealt) logPath() string        { return e.hidden("serve.log") }

func (e *dealt) hidden(name string) string {
	return filepath.Join(filepath.Dir(e.folder), keyFolder, filepath.Base(e.folder)+"."+name)
}

// deal makes a numbered folder for each case that is drawn.
func deal(seedText, countText, dir string, earlier []string) error {
	ids, err := drawCases(seedText, countText, earlier)
	if err != nil {
		return err
	}
	// Players may work in any folder, and have no variables set.
	binary, err := exec.LookPath(program)
	if err != nil {
		return err
	}
	binary, err = filepath.Abs(binary)
	ref := suite
	if _, missing := os.Stat(suite); missing == nil && err == nil {
		ref, err = filepath.Abs(suite)
	}
	if err := cmp.Or(err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	if err := os.Mkdir(filepath.Join(dir, keyFolder), 0o700); err != nil {
		return fmt.Errorf("%w; a trial needs a folder of its own", err)
	}
	for i, id := range ids {
		e := &dealt{Case: id, Suite: ref, Redcase: binary, folder: filepath.Join(dir, fmt.Sprintf("%03d", i+1))}
		if err := errors.Join(os.Mkdir(e.folder, 0o700), writeJSON(e.casePath(), e)); err != nil {
			return err
		}
		fmt.Println(e.folder)
	}
	return nil
}

func openDealt(folder string) (*dealt, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	e := &dealt{folder: absolute}
	if err := readJSON(e.casePath(), e); errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s is not the folder of an episode\n%s", folder, usage)
	} else if err != nil {
		return nil, err
	}
	return e, nil
}

// allDealt returns a trial's episodes, in the order of their numbers.
func allDealt(dir string) (episodes []*dealt, err error) {
	files, err := os.ReadDir(filepath.Join(dir, keyFolder))
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if number, isCase := strings.CutSuffix(file.Name(), ".case.json"); isCase {
			e, err := openDealt(filepath.Join(dir, number))
			if err != nil {
				return nil, err
			}
			episodes = append(episodes, e)
		}
	}
	return episodes, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func writeJSON(path string, value any) error {
	data, err := schema.Indented(value)
	if err != nil {
		return err
	}
	return safefile.WriteBytes(path, append(data, '\n'))
}

func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
