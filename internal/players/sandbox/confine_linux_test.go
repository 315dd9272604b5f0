package sandbox

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestPythonCanDoNothingButAnswer(t *testing.T) {
	needs(t, Python)
	t.Setenv("COIL_HOST_TOKEN", "secret")
	folder := t.TempDir()
	secret := filepath.Join(folder, "coil.db")
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err = cmp.Or(err, os.WriteFile(secret, []byte("secret"), 0o600)); err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	other := New(Program{Python, "def move(s): return 'up'"})
	defer other.Close()
	other.Start(t.Context(), opening(t, ample))

	names := fmt.Sprintf("import os, sys\nfolder, secret, port, other = %q, %q, %d, %d\n", folder, secret, listener.Addr().(*net.TCPAddr).Port, other.child.process.Pid)
	for _, attempt := range []string{
		`open(secret).read()`, `os.listdir(folder)`, `open(secret, "a")`, `os.open(secret, os.O_RDONLY | os.O_TRUNC)`,
		`open(folder + "/new", "w")`, `os.mkdir(folder + "/new")`, `os.remove(secret)`, `os.rename(secret, folder + "/new")`, `os.chmod(secret, 0o777)`,
		fmt.Sprintf(`open("/proc/%d/environ").read()`, os.Getpid()), fmt.Sprintf(`open("/proc/%d/mem", "rb")`, os.Getpid()), `open(f"/proc/{other}/mem", "rb")`,
		`import _socket; _socket.socket().connect(("127.0.0.1", port))`, `import _socket; _socket.socketpair()`,
		`os.fork()`, `os.posix_spawn(sys.executable, ["python"], {})`, `os.execv(sys.executable, ["python", "-c", "pass"])`,
		`os.kill(other, 9)`, `import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, other)`, `os.nice(-1)`, `os.memfd_create("x")`,
		`import resource; resource.prlimit(other, resource.RLIMIT_NOFILE, (0, 0))`,
	} {
		if _, call := ask(t, Python, names+"def move(s):\n  "+attempt+"\n  return 'up'", ample); call.Failure == nil || call.Failure.Kind != "PermissionError" {
			t.Errorf("%s gave %v", attempt, call.Failure)
		}
	}
	const look = `import os
def move(s):
  def is_open(fd):
    try: return os.fstat(fd)
    except OSError: return None
  print([name for name in os.environ if name != "LC_CTYPE"], [fd for fd in range(3, 99) if is_open(fd)])
  return "up"`
	if _, call := ask(t, Python, look, ample); call.Printed != "[] []" {
		t.Errorf("it has %s (%v)", call.Printed, call.Failure)
	}
	left, _ := os.ReadDir(folder)
	kept, _ := os.ReadFile(secret)
	if _, answer := other.Move(t.Context(), opening(t, ample)); len(left) != 1 || string(kept) != "secret" || answer.Fault != nil {
		t.Errorf("the folder has %v, the file %q, and the other bot answers %v", left, kept, answer.Fault)
	}
}

func TestJavaScriptHasNothingOfTheMachine(t *testing.T) {
	// A parser that read this source map would fail on it.
	sourceMap := filepath.Join(t.TempDir(), "map")
	if err := os.WriteFile(sourceMap, []byte("secret"), 0o600); err != nil {
		t.Fatal(err)
	}
	comment := "\n//# sourceMappingURL=" + sourceMap
	source := fmt.Sprintf("function move() { eval(%q); console.log(Object.keys(globalThis).filter((name) => globalThis[name]).sort()); return 'up' }%s", comment, comment)
	if _, call := ask(t, JavaScript, source, ample); call.Printed != `["console","exports","module","move","performance","require","runServer","structuredClone"]` {
		t.Errorf("it has %s (%v)", call.Printed, call.Failure)
	}
}

func TestAChildIsConfinedAndEndsWithItsGame(t *testing.T) {
	for _, p := range []Program{{Python, "def move(s): return 'up'"}, {JavaScript, "const move = () => 'up'"}} {
		needs(t, p.Language)
		b, turn := New(p), opening(t, ample)
		b.Start(t.Context(), turn)
		process := fmt.Sprint("/proc/", b.child.process.Pid)
		status, _ := os.ReadFile(process + "/status")
		environment, _ := os.ReadFile(process + "/environ")
		if !strings.Contains(string(status), "Seccomp:\t2") || len(environment) > 0 {
			t.Errorf("%s has the environment %q and the status\n%s", p.Language, environment, status)
		}
		b.End(t.Context(), turn)
		if _, err := os.Stat(process); err == nil {
			t.Errorf("%s outlived its game", p.Language)
		}
	}
}

func TestTimeWithoutAProcessorDoesNotCount(t *testing.T) {
	const timeout = 50 * time.Millisecond
	b, turn := New(Program{JavaScript, "const move = () => 'up'"}), opening(t, timeout)
	defer b.Close()
	b.Start(t.Context(), turn)
	process := b.child.process
	_ = process.Signal(syscall.SIGSTOP)
	time.AfterFunc(2*(timeout+grace), func() { _ = process.Signal(syscall.SIGCONT) })
	if _, answer := b.Move(t.Context(), turn); answer.Fault != nil {
		t.Error(answer.Fault)
	}
}
