package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unsafe"
)

// Keyer is a value that says for itself what a cached result depends on, as a
// built program does with its digest. Its method may call KeyOf on its parts or
// on a struct that describes it, but not on itself, which would never return.
type Keyer interface {
	CacheKey() (Digest, error)
}

// KeyOf returns the cache key of a piece of work, which the caller describes as
// a value of a named struct type. It walks the whole value, so a field that is
// added later is part of the key without anyone having to remember it.
//
//   - The name of the type counts, and so do the name and value of every field,
//     exported or not. A field tagged `key:"-"` is left out.
//   - A Keyer counts by its CacheKey, so a Blob counts by its content. A struct
//     that embeds a Keyer counts by its fields, because the method that it
//     inherits knows nothing of the other fields.
//   - A nil pointer, slice, map or interface differs from an empty one. The
//     order of a map does not count, and a time.Time counts as an instant.
//   - A func, a channel or a value that contains itself is an error.
//
// The modules that hash Go values do not make keys that can be kept on disk:
// mitchellh/hashstructure gives 64 bits and skips unexported fields, and
// tailscale.com/util/deephash gives other sums in every process.
func KeyOf[Work any](work Work) (Digest, error) {
	value := reflect.ValueOf(&work).Elem()
	encoder := keyEncoder{encoded: make([]byte, 0, 512)}
	encoder.typeName(value.Type())
	if err := encoder.value(value); err != nil {
		return Digest{}, err
	}
	return sha256.Sum256(encoder.encoded), nil
}

// keyEncoder writes values so that two different values of one type never give
// the same bytes. Every value that it is given must be addressable.
type keyEncoder struct {
	encoded []byte
	// ancestors are the references that lead to the value being written. Meeting one of them again is a cycle.
	ancestors []reference
}

// reference identifies what a pointer, a slice or a map refers to.
type reference struct {
	address unsafe.Pointer
	length  int
	of      reflect.Type
}

func (e *keyEncoder) value(v reflect.Value) error {
	switch special := v.Addr().Interface().(type) {
	case *time.Time:
		e.number(uint64(special.Unix()))
		e.number(uint64(special.Nanosecond()))
		return nil
	case Keyer:
		if !embedsKeyer(v.Type()) {
			key, err := special.CacheKey()
			e.bytes(key[:])
			return err
		}
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		e.flag(v.Bool())
	case v.CanInt():
		e.number(uint64(v.Int()))
	case v.CanUint():
		e.number(v.Uint())
	case v.CanFloat():
		e.number(math.Float64bits(v.Float()))
	case v.CanComplex():
		e.number(math.Float64bits(real(v.Complex())))
		e.number(math.Float64bits(imag(v.Complex())))
	case kind == reflect.String:
		e.string(v.String())
	case kind == reflect.Struct:
		return e.fields(v)
	case kind == reflect.Array:
		return e.elements(v)
	case kind == reflect.Interface, kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map:
		return e.referenced(v)
	default:
		return fmt.Errorf("a %s cannot be part of a cache key", v.Type())
	}
	return nil
}

func embedsKeyer(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	keyer := reflect.TypeFor[Keyer]()
	for i := range t.NumField() {
		field := t.Field(i)
		if field.Anonymous && (field.Type.Implements(keyer) || reflect.PointerTo(field.Type).Implements(keyer)) {
			return true
		}
	}
	return false
}

func (e *keyEncoder) fields(v reflect.Value) error {
	for i := range v.NumField() {
		field := v.Type().Field(i)
		if field.Tag.Get("key") == "-" {
			continue
		}
		value := v.Field(i)
		if !field.IsExported() {
			// Package reflect calls no method on an unexported field, unless the field is reached by its address.
			value = reflect.NewAt(field.Type, value.Addr().UnsafePointer()).Elem()
		}
		e.string(field.Name)
		if err := e.value(value); err != nil {
			return err
		}
	}
	return nil
}

func (e *keyEncoder) elements(v reflect.Value) error {
	if v.Type().Elem() == reflect.TypeFor[byte]() {
		e.bytes(v.Bytes())
		return nil
	}
	e.number(uint64(v.Len()))
	for i := range v.Len() {
		if err := e.value(v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

// referenced writes what an interface, a pointer, a slice or a map refers to.
func (e *keyEncoder) referenced(v reflect.Value) error {
	e.flag(v.IsNil())
	if v.IsNil() {
		return nil
	}
	if v.Kind() == reflect.Interface {
		e.typeName(v.Elem().Type())
		return e.value(addressable(v.Elem()))
	}
	target := reference{address: v.UnsafePointer(), of: v.Type()}
	if v.Kind() == reflect.Slice {
		target.length = v.Len()
	}
	if slices.Contains(e.ancestors, target) {
		return fmt.Errorf("a %s that contains itself cannot be part of a cache key", v.Type())
	}
	e.ancestors = append(e.ancestors, target)
	defer func() { e.ancestors = e.ancestors[:len(e.ancestors)-1] }()
	switch v.Kind() {
	case reflect.Pointer:
		return e.value(v.Elem())
	case reflect.Slice:
		return e.elements(v)
	default:
		return e.entries(v)
	}
}

// entries writes the digests of a map's entries in sorted order, which works for keys of any type.
func (e *keyEncoder) entries(v reflect.Value) error {
	start := len(e.encoded)
	digests := make([]Digest, 0, v.Len())
	for entry := v.MapRange(); entry.Next(); {
		if err := e.value(addressable(entry.Key())); err != nil {
			return err
		}
		if err := e.value(addressable(entry.Value())); err != nil {
			return err
		}
		digests = append(digests, sha256.Sum256(e.encoded[start:]))
		e.encoded = e.encoded[:start]
	}
	slices.SortFunc(digests, func(a, b Digest) int { return bytes.Compare(a[:], b[:]) })
	e.number(uint64(len(digests)))
	for _, digest := range digests {
		e.bytes(digest[:])
	}
	return nil
}

func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

func (e *keyEncoder) typeName(t reflect.Type) {
	e.string(t.String())
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	e.string(t.PkgPath())
}

func (e *keyEncoder) number(n uint64) { e.encoded = binary.AppendUvarint(e.encoded, n) }

func (e *keyEncoder) flag(set bool) { e.encoded = strconv.AppendBool(e.encoded, set) }

func (e *keyEncoder) string(s string) { e.bytes(unsafe.Slice(unsafe.StringData(s), len(s))) }

// bytes writes long data as its digest, so that it is never copied.
func (e *keyEncoder) bytes(data []byte) {
	const long = 256
	e.number(uint64(len(data)))
	if len(data) < long {
		e.encoded = append(e.encoded, data...)
		return
	}
	digest := sha256.Sum256(data)
	e.encoded = append(e.encoded, digest[:]...)
}
