/** The HTTP server: routing, the token check, refusals, and the OpenAPI document. */
@NullMarked
package dev.sluice.runtime.platform.web;

import org.jspecify.annotations.NullMarked;
