/** The Access screen: organisations and projects, with their API keys, connectors and task queues. */
@NullMarked
package dev.sluice.desktop.feature.access;

import org.jspecify.annotations.NullMarked;
