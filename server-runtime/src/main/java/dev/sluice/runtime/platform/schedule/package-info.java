/** The one scheduler for all periodic and delayed work of a runtime. */
@NullMarked
package dev.sluice.runtime.platform.schedule;

import org.jspecify.annotations.NullMarked;
