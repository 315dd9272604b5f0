// Package hostile has only a test, which sends a server the costliest requests that a guest can.
// It is apart from the others because it measures the memory of its whole process.
package hostile
