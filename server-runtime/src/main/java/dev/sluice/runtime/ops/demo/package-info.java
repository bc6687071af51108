/** A sample project, and sample files and events that are sent through it as anyone's would be. */
@NullMarked
package dev.sluice.runtime.ops.demo;

import org.jspecify.annotations.NullMarked;
