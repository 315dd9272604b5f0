// Package garbage tests that live games leave none. It is apart from them because the race detector,
// under which their tests run, makes pools forget what they hold.
package garbage
