/** The test kit, as its users meet it. */
package io.github.odpshadoop.it.testkit;
