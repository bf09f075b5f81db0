"""What an author uses: new exercises, builds and handouts."""
