/** What an upload will do, shown before it does anything. */
@NullMarked
package dev.sluice.desktop.feature.files.plan;

import org.jspecify.annotations.NullMarked;
