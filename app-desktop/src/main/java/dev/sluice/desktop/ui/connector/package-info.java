/** The form that creates, tests and changes a connector, wherever one is needed. */
@NullMarked
package dev.sluice.desktop.ui.connector;

import org.jspecify.annotations.NullMarked;
