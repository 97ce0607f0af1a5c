// Package spec reads and writes gavel's own files: workspaces, specs, case sets and folders of cases.
//
// [Load] finds what its argument names (load.go, workspace.go), and a loader then reads the problem
// in this order (loader.go):
//
//  1. The settings in the spec (settings.go). If any has a fault, loading stops here, because the
//     later steps depend on them.
//  2. The reference and the known solutions in reference/ID (programs.go).
//  3. The cases. A caseFinder searches the folders (casefinder.go), makes cases of the files that
//     package casename pairs (casefiles.go), and hands each YAML file to a caseSetReader (caseset.go).
//  4. The members of the groups, which need the cases (groups.go). A case may also name its
//     groups itself (casegroups.go), as every case does that is saved in a problem with groups.
//  5. What is expected of the solutions, which needs the solutions and the groups (expect.go).
//
// A folder of cases takes step 3 alone, unless it holds a spec of its own (folderspec.go). Only the loader writes to the
// problem. [Save], [WriteFormat] and [WriteTimeLimit] change files, and leave the problem that they are given as it is.
//
// Each YAML mapping is defined once, as a struct in speckeys.go or casekeys.go. To add a key, add a
// field there, read it where the struct's other fields are read, and run "go generate" to bring the
// [Schemas] in docs/schema up to date.
package spec
