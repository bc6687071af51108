/** The cases that load files. */
@NullMarked
package dev.sluice.benchmarks.files;

import org.jspecify.annotations.NullMarked;
