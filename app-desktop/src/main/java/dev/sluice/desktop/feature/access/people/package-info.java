/** Users with their roles and sign-ins, and the audit log of what they did. */
@NullMarked
package dev.sluice.desktop.feature.access.people;

import org.jspecify.annotations.NullMarked;
