using System;
class Old {}
