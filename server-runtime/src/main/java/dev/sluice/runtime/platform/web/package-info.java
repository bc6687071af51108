/** The HTTP server: routing, authentication, error responses, and the OpenAPI document. */
@NullMarked
package dev.sluice.runtime.platform.web;

import org.jspecify.annotations.NullMarked;
