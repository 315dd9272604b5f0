package workshop

import (
	"regexp"
	"strings"

	"github.com/coil-arena/coil/internal/players/sandbox"
)

// advice is matched against a failure's kind, a colon and its message. The first that fits is given.
var advice = []struct {
	when *regexp.Regexp
	text string
}{
	{regexp.MustCompile(`^SyntaxError:.*(invalid character|invalid non-printable|ILLEGAL)`), "This line has a character that code cannot have, such as a curly quote from a word processor, or a quote that is never closed. Type it again here."},
	{regexp.MustCompile(`^(IndentationError|TabError)`), "The spaces at the start of this line do not fit. Lines of one block start at the same place, and the line after a colon starts four spaces further in."},
	{regexp.MustCompile(`^SyntaxError:.*expected ':'`), "A line that starts with if, else, for, while or def must end with a colon."},
	{regexp.MustCompile(`^SyntaxError:.*('=='|Invalid left-hand side)`), "One = gives a name a value. To compare two things, write ==."},
	{regexp.MustCompile(`^SyntaxError:.*(never closed|unmatched|does not match|end of input)`), "Each bracket that opens needs one of its own kind to close it. Count them on this line and those before."},
	{regexp.MustCompile(`^SyntaxError:.*already been declared`), "That name has been made already, further up. Choose another, or leave out const or let."},
	{regexp.MustCompile(`^SyntaxError`), "This line cannot be read as code. Look for a missing bracket, quote, comma or colon, here and on the line before."},
	{regexp.MustCompile(`^(NameError|ReferenceError|UnboundLocalError)`), "Nothing has that name at this point. Check its spelling and its capitals, and that a line above gives it a value. Text needs quotes round it."},
	{regexp.MustCompile(`^KeyError`), "That key is not there. Check its spelling against what your bot was sent."},
	{regexp.MustCompile(`^IndexError`), "The list is shorter than that, and may be empty. Its first item is number 0."},
	{regexp.MustCompile(`^AttributeError: 'dict'`), `In Python, write me["body"] and not me.body.`},
	{regexp.MustCompile(`^TypeError: list indices`), `This is a list, so it takes a number, as in body[0]["x"].`},
	{regexp.MustCompile(`^TypeError: unhashable`), `A cell cannot go into a set as it is. Use (cell["x"], cell["y"]).`},
	{regexp.MustCompile(`^TypeError:.*(undefined|null)`), "What stands before the dot is not there. Check its spelling against what your bot was sent, and whether a list is empty."},
	{regexp.MustCompile(`^TypeError: Assignment to constant`), "A name that is made with const cannot change. Make it with let."},
	{regexp.MustCompile(`^TypeError:.*NoneType`), "Something here is None. Does each of your functions end with return, on every way through it?"},
	{regexp.MustCompile(`^TypeError:.*argument`), "A function is called with more or fewer values than its def has names. move takes one."},
	{regexp.MustCompile(`^(ValueError|IndexError):.*empty`), "The list is empty here. Check for that first: there may be no food, or no safe move."},
	{regexp.MustCompile(`^(TypeError|AttributeError|ValueError)`), "A value on this line is not of the kind that is needed. Print the values on the line before, to see what they are."},
	{regexp.MustCompile(`^ZeroDivisionError`), "This divides by 0. Check for that first."},
	{regexp.MustCompile(`^RecursionError`), "A function keeps calling itself. It needs a case in which it stops."},
	{regexp.MustCompile(`^(ModuleNotFoundError|ImportError)`), "A workshop bot is one file. It can import nothing but Python’s standard library."},
	{regexp.MustCompile(`^(PermissionError|FileNotFoundError|OSError|EOFError)`), "A workshop bot cannot use files, the keyboard, the network or other programs."},
	{regexp.MustCompile(`^` + sandbox.TooSlow), "Your bot must answer in time. Look for a loop that never ends."},
	{regexp.MustCompile(`^` + sandbox.TooLarge), "Your bot ran out of memory. Look for a list that never stops growing."},
	{regexp.MustCompile(`^` + sandbox.NoMove), "Coil calls the function named move, in small letters. Its first line must start at the left edge."},
	{regexp.MustCompile(`^` + sandbox.BadAnswer + `: move gave back null`), "move ended without returning anything. Every way through it needs a return."},
	{regexp.MustCompile(`^` + sandbox.BadAnswer + `: move`), "The move must be up, down, left or right, in small letters and in quotes."},
}

// By its language, these show that a program is written in the other.
var foreign = map[sandbox.Language]*regexp.Regexp{
	sandbox.JavaScript: regexp.MustCompile(`(?m)^def \w+\(.*:\s*$`),
	sandbox.Python:     regexp.MustCompile(`(?m)^function \w+\(.*\{\s*$`),
}

// A rule that is typed at the left edge ends the function, and the error then shows on a later line.
var ruleAtEdge = regexp.MustCompile(`(?m)^((if|for) .*\b(cell|me|board)\b.*:|points\b.*)\s*$`)

func advise(f *sandbox.Failure, p sandbox.Program) string {
	switch unreadable := f.Kind == "SyntaxError" || f.Kind == "IndentationError"; {
	case unreadable && foreign[p.Language].MatchString(p.Source):
		return "This code is in the other language. Choose that one, below the editor."
	case unreadable && p.Language == sandbox.Python && ruleAtEdge.MatchString(p.Source):
		return "One of your rules starts at the left edge, so it is outside its function. Select its lines, and press Tab."
	case p.Language == sandbox.JavaScript && strings.HasPrefix(f.Message, "print is not"):
		return "In JavaScript, write console.log(…) to print."
	}
	for _, a := range advice {
		if a.when.MatchString(f.Kind + ": " + f.Message) {
			return a.text
		}
	}
	return "Print some values before this point, to see what your bot was doing."
}
