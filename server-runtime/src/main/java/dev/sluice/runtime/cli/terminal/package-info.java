/** What all commands share: their base class, the terminal, progress, errors and exit statuses. */
@NullMarked
package dev.sluice.runtime.cli.terminal;

import org.jspecify.annotations.NullMarked;
