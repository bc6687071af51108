/** The cases that send events, and their peers. */
@NullMarked
package dev.sluice.benchmarks.events;

import org.jspecify.annotations.NullMarked;
