/** Which network addresses a target may contact. */
@NullMarked
package dev.sluice.runtime.target.net;

import org.jspecify.annotations.NullMarked;
