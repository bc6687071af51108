/** Reads tables and queries from PostgreSQL, MySQL and MariaDB, in a transaction that cannot write. */
@NullMarked
package dev.sluice.runtime.source.database.sql;

import org.jspecify.annotations.NullMarked;
