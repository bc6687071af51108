/** The API keys with which programs send events. */
@NullMarked
package dev.sluice.runtime.access;

import org.jspecify.annotations.NullMarked;
