package cli

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// writeCapture writes 3,000 noisy frames, with a hitch in every so many if that is not 0.
func writeCapture(t *testing.T, name string, seed uint64, ms float64, hitchEvery int) {
	t.Helper()
	random, text := rand.New(rand.NewPCG(seed, 0)), "Application,MsBetweenPresents\n"
	for i := range 3000 {
		interval := ms + random.NormFloat64()
		if hitchEvery > 0 && i%hitchEvery == 0 {
			interval += 80
		}
		text += fmt.Sprintf("game,%.3f\n", interval)
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestCompareFailsOnlyForWhatExceedsTheNoise(t *testing.T) {
	t.Chdir(t.TempDir())
	writeCapture(t, "a", 0, 16, 0)
	for seed := range uint64(20) {
		writeCapture(t, "again", seed+1, 16, 0)
		if out, errs, code := run("compare a again --fail-if-worse"); code != 0 || !strings.Contains(out, "No difference") {
			t.Fatal(out, errs)
		}
	}
	writeCapture(t, "slower", 1, 17, 0)
	writeCapture(t, "hitching", 1, 16, 200)
	for _, c := range []struct {
		args, says string
		code       int
	}{
		{"a slower --fail-if-worse", "Average FPS", 1}, {"a hitching --fail-if-worse", "Animation error", 1},
		{"slower a --fail-if-worse --label old --label new", "new is better than old", 0}, {"a slower", "slower is worse than a", 0},
		{"a slower --process other", "no frame matches", 1}, {"a a --label 1 --label 2 --label 3", "twice at most", 2},
	} {
		if out, errs, code := run("compare " + c.args); code != c.code || !strings.Contains([]string{out, errs, errs}[c.code], c.says) {
			t.Errorf("%s: exit %d\n%s%s", c.args, code, out, errs)
		}
	}
}

func TestCompareReadsReportsOfEitherFormat(t *testing.T) {
	const first, second = "../report/testdata/v1.json", "../report/testdata/v2.json"
	text, err := os.ReadFile(second)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	changed := func(name string, pairs ...string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(strings.NewReplacer(pairs...).Replace(string(text))), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for other, want := range map[string]string{
		first: "", second: "",
		changed("slow", `"measured_hz": 144`, `"measured_hz": 120`): "Measured refresh",
		changed("stutters", `"smooth": true`, `"smooth": false`):    "the verdict",
		changed("partial", `"partial": false`, `"partial": true`):   "it is partial",
		"testdata/v1.csv": "two of a kind",
	} {
		if out, errs, code := run("compare --fail-if-worse " + second + " " + other); (code == 0) != (want == "") || !strings.Contains(errs, want) {
			t.Errorf("%s: exit %d\n%s%s", other, code, out, errs)
		}
	}
	out, _, _ := run("compare --json --out " + dir + " " + first + " " + changed("report.json", `"label": "sample"`, `"label": "<script>"`))
	page, _ := os.ReadFile(filepath.Join(dir, "comparison.html"))
	if !json.Valid([]byte(out)) || strings.Contains(string(page), "<script") || !strings.Contains(string(page), "&lt;script&gt;") {
		t.Errorf("%s\n%s", out, page)
	}
}

func TestAnalyzeWritesItsNamesAndReplacesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	const file = "Dropped,MsBetweenPresents,MsBetweenDisplayChange\n0,10,0\n1,10,0\n0,10,25\n0,10,10\n"
	if err := os.WriteFile("a.csv", []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	out, errs, _ := run("analyze a.csv --json --out out")
	var got struct {
		Frames, Dropped, FPS float64
		Time                 struct{ P50 float64 }  `json:"frame_time_ms"`
		Error                struct{ Mean float64 } `json:"animation_error_ms"`
	}
	stored, _ := os.ReadFile("out/analysis.json")
	if err := json.Unmarshal([]byte(out), &got); err != nil || fmt.Sprint(got) != "{4 1 100 {10} {2.5}}" || string(stored) != out {
		t.Error(got, err, errs)
	}
	if _, errs, code := run("analyze a.csv --out out"); code != 1 || !strings.Contains(errs, "already holds") {
		t.Error(code, errs)
	}
	if _, _, code := run("analyze nothing --out new"); code != 1 || os.Remove("new") == nil {
		t.Error("a file that cannot be read left a folder behind")
	}
	if out, errs, _ := run("trace --frame-times a.csv"); strings.Count(out, "\n") != 5 || !strings.Contains(errs, "evenstep analyze") {
		t.Error(out, errs)
	}
}
