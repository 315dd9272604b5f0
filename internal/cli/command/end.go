package command

import "context"

type endKey struct{}

// WithEnd returns the context of one command line. Call end when that is done.
func WithEnd(ctx context.Context) (_ context.Context, end func()) {
	var tasks []func()
	return context.WithValue(ctx, endKey{}, &tasks), func() {
		for _, task := range tasks {
			task()
		}
	}
}

// AtEnd has a task run before the program exits, however its command ends. Call it on the command's goroutine.
func AtEnd(ctx context.Context, task func()) {
	tasks := ctx.Value(endKey{}).(*[]func())
	*tasks = append(*tasks, task)
}
