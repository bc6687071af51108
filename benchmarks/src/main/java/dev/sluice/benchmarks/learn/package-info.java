/** Measures learning from examples. It needs no runtime. */
@NullMarked
package dev.sluice.benchmarks.learn;

import org.jspecify.annotations.NullMarked;
