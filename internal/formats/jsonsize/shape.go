package jsonsize

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"strings"
	"sync"
)

// shape is what decoding into a type costs.
type shape struct {
	itemBytes int    // for each item of a list or map
	mapBytes  int    // for a map, however few its items
	item      *shape // nil unless it is a list or map
	fields    []field
}

type field struct {
	name  []byte
	shape *shape
}

// A Go map starts with room for eight entries, and keeps some room spare.
const smallestMap, mapEntry = 336, 48

var (
	// flat is the shape of a value that is skipped, or has no items.
	flat     = &shape{}
	anything = func() *shape {
		s := &shape{itemBytes: 16 + mapEntry, mapBytes: smallestMap}
		s.item = s
		return s
	}()
	shapes sync.Map // by reflect.Type
)

func (s *shape) itemShape() *shape { return cmp.Or(s.item, flat) }

// member finds a key's field as encoding/json does: by its exact name, or else in any letter case.
func (s *shape) member(quoted []byte) *shape {
	if s.fields == nil {
		return s.itemShape()
	}
	key := unquote(quoted)
	var similar *shape
	for _, f := range s.fields {
		if bytes.Equal(f.name, key) {
			return f.shape
		}
		if similar == nil && bytes.EqualFold(f.name, key) {
			similar = f.shape
		}
	}
	return cmp.Or(similar, flat)
}

func shapeOf(t reflect.Type) *shape {
	if t == nil {
		return anything
	}
	s, known := shapes.Load(t)
	if !known {
		s, _ = shapes.LoadOrStore(t, build(t, map[reflect.Type]*shape{}))
	}
	return s.(*shape)
}

func build(t reflect.Type, begun map[reflect.Type]*shape) *shape {
	switch {
	case begun[t] != nil:
		return begun[t]
	case t.Kind() == reflect.Pointer:
		return build(t.Elem(), begun)
	case t.Kind() == reflect.Interface:
		return anything
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()):
		return flat
	}
	s := &shape{}
	begun[t] = s
	switch t.Kind() {
	case reflect.Array:
		s.item = build(t.Elem(), begun)
	case reflect.Slice:
		s.item, s.itemBytes = build(t.Elem(), begun), sizeOf(t.Elem())
	case reflect.Map:
		s.item, s.itemBytes, s.mapBytes = build(t.Elem(), begun), sizeOf(t.Elem())+mapEntry, smallestMap
	case reflect.Struct:
		for _, f := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.IsExported() && name != "-" {
				s.fields = append(s.fields, field{[]byte(cmp.Or(name, f.Name)), build(f.Type, begun)})
			}
		}
	}
	return s
}

// sizeOf includes what the type, or one of its fields, points to.
func sizeOf(t reflect.Type) int {
	size := t.Size()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
		size += t.Size()
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Type.Kind() == reflect.Pointer {
				size += f.Type.Elem().Size()
			}
		}
	}
	return int(size)
}
