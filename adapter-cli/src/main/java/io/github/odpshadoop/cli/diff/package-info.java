/**
 * The {@code diff} command. It is a MaxCompute job on our own engine: mappers give equal rows of
 * both sides neighbouring keys, and reducers cancel them against each other.
 */
package io.github.odpshadoop.cli.diff;
