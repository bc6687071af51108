/** The commands for projects, bundles and API keys. */
@NullMarked
package dev.sluice.runtime.cli.catalog;

import org.jspecify.annotations.NullMarked;
