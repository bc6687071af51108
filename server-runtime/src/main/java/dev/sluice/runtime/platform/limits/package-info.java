/** Bounds what one client, or one silent service, can cost the HTTP server. It lies under every route. */
@NullMarked
package dev.sluice.runtime.platform.limits;

import org.jspecify.annotations.NullMarked;
