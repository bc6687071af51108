/** The source for events that clients post over HTTP. */
@NullMarked
package dev.sluice.runtime.source.http;

import org.jspecify.annotations.NullMarked;
