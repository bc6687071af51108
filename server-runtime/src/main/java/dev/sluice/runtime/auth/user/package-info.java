/** Users, their roles and tokens, and the gate that holds each request to them. */
@NullMarked
package dev.sluice.runtime.auth.user;

import org.jspecify.annotations.NullMarked;
