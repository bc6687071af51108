/** The home's generated secrets, and encryption under its master key. */
@NullMarked
package dev.sluice.runtime.platform.secret;

import org.jspecify.annotations.NullMarked;
