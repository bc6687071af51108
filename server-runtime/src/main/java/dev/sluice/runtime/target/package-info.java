/** The registry of target drivers. Each kind of target has its own package below this one. */
@NullMarked
package dev.sluice.runtime.target;

import org.jspecify.annotations.NullMarked;
