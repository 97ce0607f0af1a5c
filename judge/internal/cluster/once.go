package cluster

import "sync"

// onceByKey does each piece of work once, however many jobs need it. Its zero value is ready for use.
type onceByKey[Key comparable, Value any] struct {
	works sync.Map // from a Key to a func() (Value, error)
}

// do runs work, unless some has been given for that key before. It waits for the key's work, and returns its results.
func (o *onceByKey[Key, Value]) do(key Key, work func() (Value, error)) (Value, error) {
	first, _ := o.works.LoadOrStore(key, sync.OnceValues(work))
	return first.(func() (Value, error))()
}
