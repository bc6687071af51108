/** Limits what one client, or one unresponsive service, can cost the HTTP server. It applies to every route. */
@NullMarked
package dev.sluice.runtime.platform.limits;

import org.jspecify.annotations.NullMarked;
