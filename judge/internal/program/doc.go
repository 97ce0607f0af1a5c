// Package program turns a source file, a source folder, an executable or a
// command into something that the sandbox can run.
//
// A [Source] names a program. [Languages.Read] loads its files into a [Bundle],
// and a [Builder] compiles the bundle into a [Program], in the sandbox and
// through the cache. A [Language] is data, which languages.yaml holds.
//
// A bundle has the files that its sources name (references.go, readnamed.go, withheld.go).
// A build also sees the user's own libraries (libraries.go), and is kept only while all that the
// compiler read stays the same (dependencies.go). Before a source is blamed for a failure,
// the language's trivial program shows that the toolchain works (health.go).
//
// A debug build is made in a copy of the language that has its debug settings applied (debugsettings.go, debug.go).
//
// A problem's [Rules] change the build of a submission. Its flags replace the language's (problemflags.go), are first tried on
// the trivial program (flagcheck.go), and are relaxed for the reference (referencerules.go, droppedflags.go). What it forbids is
// looked for once the source has compiled (forbid.go). A [Driver] is joined to the submission before the build (driver.go).
//
// Under make, [Languages.ForMake] picks the Makefile and its files (makebundle.go), which [Languages.ReadForMake] reads from
// a folder (makeread.go). The build then runs make (make.go), with wrappers that add flags to each call of a compiler (makewrappers.go).
//
// For the memory check, [Builder.CheckedBuild] makes further debug builds of a program (memcheck.go).
//
// Among a person's files, [Find] picks the one that the program starts from and
// those that are built with it. Languages.Read calls it for a folder, and the
// grading of a class calls it for each student, so that both judge the same program.
package program
