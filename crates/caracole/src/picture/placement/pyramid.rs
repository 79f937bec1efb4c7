//! Deep Zoom tile pyramids, made a row of tiles at a time.

use crate::parallel;

use super::plan::Method;
use super::{Drawing, Player};
use crate::Result;
use crate::hash::HashMap;
use crate::picture::{Colour, Metadata, Raster};

/// The side of a tile in pixels.
const TILE: usize = 256;

/// Takes a tile's path, like `12/3_4.png`, and the contents of its file.
type Store<'a, E> = dyn FnMut(&str, &[u8]) -> Result<(), E> + 'a;

impl Drawing {
    /// The contents of the `.dzi` file that describes [`write_tiles`](Self::write_tiles).
    pub fn descriptor(&self) -> String {
        let (width, height) = self.size();
        let about = crate::picture::svg::Escaped(&self.metadata.rule).to_string().replace("--", "- -");
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <Image xmlns=\"http://schemas.microsoft.com/deepzoom/2008\" Format=\"png\" Overlap=\"0\" TileSize=\"{TILE}\">\n  \
             <Size Width=\"{width}\" Height=\"{height}\"/>\n</Image>\n<!-- {about} -->\n"
        )
    }

    /// Draws it as a Deep Zoom pyramid. `store` gets each tile's path, `LEVEL/COLUMN_ROW.png`, and its contents.
    /// Tiles are 256 pixels a side; the highest level is the picture, and each one below is half as large.
    pub fn write_tiles<P: Player>(&self, player: &mut P, store: &mut Store<'_, P::Error>) -> Result<(), P::Error> {
        let (width, height) = self.size();
        let top = width.max(height).next_power_of_two().ilog2();
        let level = |number: u32| {
            let [width, height] = [width, height].map(|side| side.div_ceil(1 << (top - number)) as usize);
            Level { number, width, height, done: 0, above: None, rows: Vec::new() }
        };
        let mut pyramid = Pyramid { levels: (0..=top).map(level).collect(), solid: HashMap::default() };
        if self.plan.method == Method::Board {
            let raster = self.raster(player)?;
            return pyramid.add((0..height).map(|y| raster.row(y).as_chunks().0.to_vec()).collect(), store);
        }
        for strip in self.strips()? {
            let sheet = self.sheet(&strip, player)?;
            for from in strip.clone().step_by(TILE) {
                let (rows, draw) = (from..strip.end.min(from + TILE as u32), |y| {
                    let mut row = vec![[0; 4]; width as usize];
                    sheet.row(&self.plan, y, row.as_flattened_mut());
                    row
                });
                pyramid.add(parallel::map(rows.clone(), draw), store)?;
                player.wrote(rows.end.into(), height.into())?;
            }
        }
        Ok(())
    }
}

type Row = Vec<[u8; 4]>;

struct Pyramid {
    levels: Vec<Level>,
    /// The file of a whole tile of each colour met so far.
    solid: HashMap<[u8; 4], Vec<u8>>,
}

struct Level {
    number: u32,
    width: usize,
    height: usize,
    /// How many rows are already in tiles, and the last of them.
    done: usize,
    above: Option<Row>,
    rows: Vec<Row>,
}

enum Tile {
    Solid([u8; 4]),
    File(Vec<u8>),
}

impl Pyramid {
    /// Takes the next rows of the highest level, and stores the tiles that they complete on every level.
    fn add<E: From<crate::Error>>(&mut self, mut rows: Vec<Row>, store: &mut Store<'_, E>) -> Result<(), E> {
        for level in self.levels.iter_mut().rev() {
            level.rows.append(&mut rows);
            // Halving looks one row ahead.
            while level.rows.len() > TILE || (!level.rows.is_empty() && level.done + level.rows.len() == level.height) {
                let count = level.rows.len().min(TILE);
                let tiles = parallel::map(0..level.width.div_ceil(TILE), |column| level.tile(column, count));
                for (column, tile) in tiles.into_iter().collect::<Result<Vec<_>>>()?.iter().enumerate() {
                    let file = match tile {
                        Tile::File(file) => file,
                        Tile::Solid(colour) if self.solid.contains_key(colour) => &self.solid[colour],
                        Tile::Solid(colour) => {
                            let file = encode(&Raster::new(TILE as u32, TILE as u32, Colour(*colour))?)?;
                            &*self.solid.entry(*colour).or_insert(file)
                        }
                    };
                    store(&format!("{}/{column}_{}.png", level.number, level.done / TILE), file)?;
                }
                rows.extend(parallel::map(0..count.div_ceil(2), |y| level.halved(y)));
                level.above = level.rows.drain(..count).next_back();
                level.done += count;
            }
        }
        Ok(())
    }
}

impl Level {
    fn tile(&self, column: usize, count: usize) -> Result<Tile> {
        let columns = column * TILE..self.width.min((column + 1) * TILE);
        let parts = || self.rows[..count].iter().map(|row| &row[columns.clone()]);
        let plain = [self.rows[0][columns.start]; TILE];
        if count == TILE && parts().all(|part| part == plain) {
            return Ok(Tile::Solid(plain[0]));
        }
        let mut raster = Raster::new(columns.len() as u32, count as u32, Colour::CLEAR)?;
        raster
            .rgba
            .as_chunks_mut()
            .0
            .chunks_exact_mut(columns.len())
            .zip(parts())
            .for_each(|(to, part)| to.copy_from_slice(part));
        encode(&raster).map(Tile::File)
    }

    /// A row of the level below. Each pixel weighs four by four, in linear light, so that textures give no moire.
    fn halved(&self, y: usize) -> Row {
        const WEIGHTS: [f32; 4] = [0.125, 0.375, 0.375, 0.125];
        // Past an edge comes the last but one, which keeps a chequer even.
        let around = |at: usize, len: usize| {
            [at.abs_diff(1), at, at + 1, at + 2].map(|at| if at < len { at } else { (2 * len).saturating_sub(at + 2) })
        };
        let mut rows = around(2 * y, self.rows.len()).map(|y| &self.rows[y]);
        if let (0, Some(above)) = (y, &self.above) {
            rows[0] = above;
        }
        let pixel = |x: usize| {
            let (columns, first) = (around(2 * x, self.width), rows[1][2 * x]);
            if rows.iter().all(|row| columns.iter().all(|&x| row[x] == first)) {
                return first;
            }
            let mut sum = [0.0; 4];
            for (row, row_weight) in rows.iter().zip(WEIGHTS) {
                for (&x, weight) in columns.iter().zip(WEIGHTS) {
                    sum.iter_mut()
                        .zip(Colour(row[x]).light())
                        .for_each(|(sum, light)| *sum += light * weight * row_weight);
                }
            }
            Colour::from_light(sum).0
        };
        (0..self.width.div_ceil(2)).map(pixel).collect()
    }
}

fn encode(raster: &Raster) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    raster.write_png(&Metadata::default(), &mut file)?;
    Ok(file)
}
