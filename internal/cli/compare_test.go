package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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
		out, errs, code := run("compare a again --fail-if-worse")
		if code != 0 || !strings.Contains(out, "No difference") {
			t.Fatal(out, errs)
		}
	}
	writeCapture(t, "slower", 1, 17, 0)
	writeCapture(t, "hitching", 1, 16, 200)
	for _, c := range []struct {
		args, says string
		code       int
	}{
		{"a slower --fail-if-worse", "Average FPS", 1}, {"a hitching --fail-if-worse", "1% low", 1},
		{"slower a --fail-if-worse --label old --label new", "new is better than old", 0}, {"a slower", "slower is worse than a", 0},
		{"a slower --process other", "no frame matches", 1}, {"a a --label 1 --label 2 --label 3", "2 at most", 2},
	} {
		out, errs, code := run("compare " + c.args)
		if code != c.code || !strings.Contains([]string{out, errs, errs}[c.code], c.says) {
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
		out, errs, code := run("compare --fail-if-worse " + second + " " + other)
		if (code == 0) != (want == "") || !strings.Contains(errs, want) {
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

func TestCompareRanksFoldersOfRepeats(t *testing.T) {
	t.Chdir(t.TempDir())
	frameTimes := map[string]float64{"=1+1": 10, "b,\"<i>": 20, "c": 8, "d": 12.5, "e": 16}
	for name, ms := range frameTimes {
		if err := os.Mkdir(name, 0o777); err != nil {
			t.Fatal(err)
		}
		for i := range 3 {
			writeCapture(t, fmt.Sprint(name, "/", i, ".csv"), uint64(i), ms, 0)
		}
	}
	if err := os.WriteFile("c/0_summary.csv", []byte("1% Min FPS,Average FPS\n1,2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	const all = "compare =1+1 b,\"<i> c d e "
	out, errs, code := run(all + "--csv --out page")
	rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	if err != nil || code != 0 || len(rows) != 6 || !strings.Contains(errs, "0_summary.csv is no capture") {
		t.Fatal(out, errs, err)
	}
	var got []string
	for _, row := range rows[1:] {
		fps, _ := strconv.ParseFloat(row[slices.Index(rows[0], "fps")], 64)
		got = append(got, fmt.Sprintf("%s %s %s %.0f", row[0], row[1], row[2], 2*fps))
	}
	if want := `['=1+1 2 3 200 b,"<i> 5 3 100 c 1 3 250 d 3 3 160 e 4 3 125]`; fmt.Sprint(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	page, _ := os.ReadFile("page/comparison.html")
	stored, _ := os.ReadFile("page/comparison.json")
	text := string(page)
	if strings.Count(text, `class="whisker"`) != 10 || !strings.Contains(text, "percentile") || strings.Contains(text, "<i>") || strings.Contains(text, "ZgotmplZ") {
		t.Error(text)
	}
	if out, _, _ := run(all + "--json"); out != string(stored) {
		t.Errorf("%s\n%s", out, stored)
	}
	for args, says := range map[string]string{
		all + "--fail-if-worse": "exactly two", "compare c --fail-if-worse": "exactly two", all + "--csv --json": "give one",
		all + "--process a --process b": "each of the 5", "compare c d --from 3s --to 2s": "after --from", "compare c .": "no capture",
		"compare c d --fail-if-worse": "Average FPS",
	} {
		if _, errs, code := run(args); code == 0 || !strings.Contains(errs, says) {
			t.Errorf("%s: exit %d, %s", args, code, errs)
		}
	}
}
