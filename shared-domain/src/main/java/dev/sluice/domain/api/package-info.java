/** The admin API: each route as a typed constant that the server, the client and the OpenAPI document share. */
@NullMarked
package dev.sluice.domain.api;

import org.jspecify.annotations.NullMarked;
