/** The commands for signing in, users, tokens and the audit log. */
@NullMarked
package dev.sluice.runtime.cli.users;

import org.jspecify.annotations.NullMarked;
